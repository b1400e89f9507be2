"""MARS, the multi-agent Risk system of Fredrik Olsson's thesis (Blekinge Institute of Technology, 2005)."""
