"""Techniques that follow implications from an assumption.

A *node* is a candidate that is ON (true) or OFF (false). A *weak* link turns the rivals of an ON
candidate OFF. A *strong* link turns a constraint's last member ON when the others are OFF.
"""
