"""Files to declarations whose shape is right. Nothing after this stage sees YAML."""
