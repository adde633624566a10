"""Files that a job writes once: datasets, archives, reels and drawn videos."""
