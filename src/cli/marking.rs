//! What the commands that handle a whole class share.
