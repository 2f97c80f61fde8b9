"""The device: button, screens, drawing, sound, saves, main loop, mock rig and emulator."""
