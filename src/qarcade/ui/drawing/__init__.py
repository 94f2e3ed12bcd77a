"""What scenes draw with: the canvas, colours, sprites, fonts and small widgets."""
