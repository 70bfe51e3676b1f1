"""Stories over time: taking items in, correcting, labelling and ranking. No I/O."""
