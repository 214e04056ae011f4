"""Turning grilles."""
