"""A campaign as a whole: starting, setting up, exporting and erasing."""
