//! The explorer, driven through its commands.
