"""The wire: the button, buzzer and screen through gpiozero and luma.oled, and systemd."""
