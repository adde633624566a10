"""The processes behind `victer serve` and `victer worker`."""
