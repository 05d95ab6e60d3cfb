"""urlwright. The public interface is HTTP and the command line; these modules are internal."""

__version__ = "1.0.0"
