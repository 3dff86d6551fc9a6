"""Rules that correct the models' output. schema/repairs.py gives their order."""
