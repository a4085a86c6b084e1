"""Makes models for running text: `scratch` trains one anew, and `adaptation` adapts one."""
