import time

_end = time.thread_time() + 0.1
while time.thread_time() < _end:
    pass

IS_WHOLE = True
