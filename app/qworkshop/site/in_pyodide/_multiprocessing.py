"""Gymnasium imports multiprocessing, which asks for this module of C. A browser has no processes."""

sem_unlink = None


class SemLock:
    SEM_VALUE_MAX = 2**31 - 1
