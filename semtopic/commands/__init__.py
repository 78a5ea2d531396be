"""The subcommands of `semtopic`, each with `add_arguments` and `run`."""
