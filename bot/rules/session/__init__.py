"""One command's view of one campaign: who may act, whom they mean, and how a change is logged."""
