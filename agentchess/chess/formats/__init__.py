"""Reading and writing FEN, EPD and PGN as people really save them."""
