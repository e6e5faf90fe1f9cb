"""The half of the Forge that runs a student's code. It knows no answers, and judges nothing."""
