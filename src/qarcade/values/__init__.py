"""Action values, Q(s,a): one table or a sum of tables, behind the one interface in `base.py`."""
