"""All that a deployed generator loads: rules, data, parsing, generation and the model file."""
