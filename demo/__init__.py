"""The sample site that `invoke demo` builds."""
