"""The mock rig, which sits at the wire, and the commands that run on it."""
