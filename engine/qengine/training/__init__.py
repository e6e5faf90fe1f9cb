"""Where a learner meets a world: step loops, exams and runs over many seeds."""
