# YAML, text trees and the XML writer, with convert and show.
