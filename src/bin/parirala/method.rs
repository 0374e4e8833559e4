//! The flags that say who decides the brackets.
