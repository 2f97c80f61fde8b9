"""The device: button, screens, drawing, sound, saves, main loop, mock rig and emulator."""

VERSION = "1.2.0"
