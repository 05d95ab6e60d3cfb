"""How an operation is declared, and what every door needs in order to call one."""
