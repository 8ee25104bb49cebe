"""Characters at work on a store: publishing, share links, turns and export. No HTTP."""

from greenroom.hosting.host import Host

__all__ = ["Host"]
