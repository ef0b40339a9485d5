"""What hanrei needs of the machine: processes, files and resources, and a record of those it used."""
