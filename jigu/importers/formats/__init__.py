"""Files whose fields have names: JSON, YAML, ICS and scripts."""
