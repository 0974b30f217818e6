"""A fresh Python has this folder as its PYTHONPATH, so it holds no other module."""
