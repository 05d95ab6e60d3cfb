"""URLs as the WHATWG URL Standard reads them."""
