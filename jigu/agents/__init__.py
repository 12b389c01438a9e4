"""The agents of a turn. A decider can act and carries no conversation; a talker has it and cannot act."""
