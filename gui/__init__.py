"""The AgentChess window. It is private: programs reach it through the `play` command."""
