"""Engwall's (2012) restricted inversion: one articulatory measure, for one target and its misarticulations."""
