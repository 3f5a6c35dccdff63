"""The solitaires, one file each: its piles, where they lie, its deal and its stock."""
