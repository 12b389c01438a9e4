"""A module for each family of commands; `bots.cli.app` lists them."""
