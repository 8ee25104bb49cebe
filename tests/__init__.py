"""A package, so that a `tests` package that a dependency installs cannot hide this one."""
