"""The Blackboard: worked examples, practice questions and the glossary."""
