"""Agents that go by CLIPS rules, which users can edit."""
