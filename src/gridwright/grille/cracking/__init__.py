"""Reading a ciphertext with no key and no message. docs/crack.md describes the method."""
