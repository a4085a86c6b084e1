"""`python -m sayable`."""

from sayable.cli import main

if __name__ == "__main__":
    main()
