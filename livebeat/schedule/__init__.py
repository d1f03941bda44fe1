"""From a song to cues on the sample timeline, with its tempo and beat grid."""
