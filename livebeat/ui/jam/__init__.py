"""The jam in the window: a code editor beside a piano roll, or beside lanes that are charted from the code."""
