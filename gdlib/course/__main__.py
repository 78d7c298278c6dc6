from gdlib.course.cli import main

main()
