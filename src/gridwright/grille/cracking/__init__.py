"""Reading a ciphertext with no key and no message. docs/methods/cracking.md has the method."""
