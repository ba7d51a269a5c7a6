# Copies files and folders into a program's folder. Programs that share one take turns.
cmake_minimum_required(VERSION 3.20...3.31)
file(LOCK "${lock}")
file(COPY ${files} DESTINATION "${folder}")
