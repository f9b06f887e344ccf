"""The talking head as video, image and audio files. Needs no Qt."""
