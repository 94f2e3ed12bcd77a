"""The window itself: its loop, its stack of scenes, input and sound."""
