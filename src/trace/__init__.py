"""The tracer's side inside a run. `load` starts `at_line` or `at_return`."""
