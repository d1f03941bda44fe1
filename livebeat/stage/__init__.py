"""A level or a jam in progress: joins schedule, audio, chart and rules, with no screen."""
