"""What messages claim: sentences that code picks out, and facts that a model proposes and code checks."""
