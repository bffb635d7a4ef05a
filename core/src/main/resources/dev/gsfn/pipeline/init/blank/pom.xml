<?xml version="1.0" encoding="UTF-8"?>
<!-- Lets an IDE resolve the imports in functions/. gsfn compiles the code itself and never reads this file. -->
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <modelVersion>4.0.0</modelVersion>
  <groupId>local</groupId>
  <artifactId>gsfn-project</artifactId>
  <version>0</version>

  <properties>
    <maven.compiler.source>17</maven.compiler.source>
    <maven.compiler.target>17</maven.compiler.target>
    <project.build.sourceEncoding>UTF-8</project.build.sourceEncoding>
  </properties>

  <dependencies>
    <dependency>
      <groupId>dev.gsfn</groupId>
      <artifactId>gsfn-api</artifactId>
      <version>0</version>
      <scope>system</scope>
      <systemPath>${project.basedir}/lib/gsfn-api.jar</systemPath>
    </dependency>
  </dependencies>

  <build>
    <sourceDirectory>functions</sourceDirectory>
    <!-- As test sources, UDFs see the functions and the functions do not see them. -->
    <testSourceDirectory>udfs</testSourceDirectory>
  </build>
</project>
