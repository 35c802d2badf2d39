"""Each module here has a table `FUNCTIONS`, with a row for each function of one family."""
