brain remember "I like tea"
