"""What people type or upload, turned into data or refused."""
